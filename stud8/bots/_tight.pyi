# Its one function is for C alone.
