//! Finds the mistakes in a model.
