id: snare
version: 1.0.0
summary: Makes a mistake on purpose, so that the engine has a hook to switch off.
