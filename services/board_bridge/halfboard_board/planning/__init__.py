"""Planning which piece goes where, and by what path. Nothing here touches the machine."""
