"""One file a format. Reports read results and decide nothing."""
