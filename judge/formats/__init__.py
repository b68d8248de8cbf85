"""The file formats that problems are written in. Nothing here knows how a folder is laid out."""
