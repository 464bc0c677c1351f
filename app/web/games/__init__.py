"""The games that a browser keeps."""
