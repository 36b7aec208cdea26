"""What each release costs, and who has paid. Reading a ledger needs no torch; only sampled releases call Opacus."""

from primeter.learning.accounting.budget import Budget
from primeter.learning.accounting.ledger import Ledger, OverBudget
from primeter.learning.accounting.release import Release

__all__ = ["Budget", "Ledger", "OverBudget", "Release"]
