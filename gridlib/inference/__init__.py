"""Work out a problem's schema from its samples, and from how a right program behaves."""

from gridlib.inference.conjectures import Conjecture, conjectures, narrowed
from gridlib.inference.evidence import infer
from gridlib.inference.samples import Sample, SampleError

__all__ = ["Conjecture", "Sample", "SampleError", "conjectures", "infer", "narrowed"]
