"""Reads the samples that lie beside a source, as CPH, CP Editor, atcoder-tools, cf-tool or a person leaves them.

This is not among the `LAYOUTS`, because such files make no folder a problem: a student may hand them in too.
Samples that belong to a whole folder are known by that folder, and those of one source by that source.
"""
