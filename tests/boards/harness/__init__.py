"""Emulated boards for tests. docs/writing-tests.md shows how to write one."""

from .boards import Armv7, Pc
from .cable import Cable
from .machine import OWN_CLOCK, Machine
from .picture import Picture
from .project import BUILD, ROOT, program, user_command
from .table import print_table
from .waiting import wait_for

__all__ = [
    "Armv7", "BUILD", "Cable", "Machine", "OWN_CLOCK", "Pc", "Picture", "ROOT", "print_table",
    "program", "user_command", "wait_for",
]
