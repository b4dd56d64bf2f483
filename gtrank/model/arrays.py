from gtrank.basics.arrays import Floats, Profile
from gtrank.model.tolerances import GAIN, TIE

__all__ = ["GAIN", "TIE", "Floats", "Profile"]
