"""The cell, its changes, the state they fold into, and the contract for commands. No I/O."""
