"""Runs jobs: on this machine's cores or a cluster, with or without a record of earlier results."""
