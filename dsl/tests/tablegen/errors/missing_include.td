include "absent.td"
def A : FromThere;
