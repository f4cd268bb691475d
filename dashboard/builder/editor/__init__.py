"""The part editor, made from the declared fields, and the list of parts."""
