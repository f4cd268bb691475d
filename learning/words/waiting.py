"""What the server and the commands say while the physics is compiled."""

from model.language.messages import Message

COMPILING = Message("Preparing the physics. This takes about half a minute, the first time only…")
