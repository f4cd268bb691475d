"""The class machine: the teams' sections, put in order and set off as one."""
