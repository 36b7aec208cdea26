"""What the person shares and hides: their rules, the private continual learner, its ledger and its audit."""
