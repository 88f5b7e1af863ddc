//! Splits OpenCL C into tokens.
