def a { code body = [{{ return; }}]; }
