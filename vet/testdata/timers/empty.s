// Functions with no body need an assembly file beside them.
