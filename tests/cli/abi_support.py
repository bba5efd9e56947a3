"""Reads the ABI's headers, which are regular enough for patterns."""

import re

COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
STRUCT = re.compile(r"typedef struct (\w+) \{(.*?)\} \1;", re.DOTALL)
UNION = re.compile(r"union \{.*?\}", re.DOTALL)


def code_of(*include_dirs, patterns=("kithost/abi/*.h", "kithost/embed.h")):
    """The ABI's headers and embed.h, without their comments."""
    headers = sorted(
        header for folder in include_dirs for each in patterns for header in folder.glob(each)
    )
    code = COMMENT.sub("", "".join(header.read_text() for header in headers))
    return code.replace("  KH_SLOT ", "  ")  # It changes nothing on a 64-bit processor.


def members_of(code):
    """By struct, each member's name and its declaration."""
    structs = {}
    for name, body in STRUCT.findall(code):
        lines = [" ".join(each.split()) for each in UNION.sub("union", body).split(";")[:-1]]
        structs[name] = {
            (re.search(r"\(\*(\w+)\)", line) or re.search(r"(\w+)$", line))[1]: line
            for line in lines
        }
    return structs


def constants_of(code):
    return {name: int(value) for name, value in re.findall(r"\b(K[A-Z]+_\w+) = (-?\d+)", code)}


def functions_of(code):
    """The declarations of embed.h's functions."""
    found = re.findall(r"^\w+ kithost_\w+\([^{;]*;", code, re.MULTILINE)
    return {" ".join(each.split()) for each in found}
