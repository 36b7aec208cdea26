"""The experiments of chapter 6 of the thesis, on the learner that the product uses."""
