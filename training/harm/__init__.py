"""The model that judges whether a control is harmless enough to operate without asking."""
