"""The Python inside the seal. `boot.py` loads it; `locate.py` alone runs outside."""
