//! No command replaces a file that it did not write.
