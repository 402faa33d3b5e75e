"""Word sense change in dated archives, after Tahmasebi et al. (2010) and Tahmasebi and Risse (2017)."""

__version__ = "0.1.0"
