"""Which commands there are, which are legal now, and admitting one."""
