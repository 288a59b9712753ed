"""Which piece of wood goes where, and by what way. Pure: no machine is touched."""
