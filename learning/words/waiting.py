"""What the server and the commands say while the physics is compiled."""

COMPILING = "Preparing the physics. This takes about half a minute, the first time only…"
