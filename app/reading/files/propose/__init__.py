"""Which column has which role. `evidence` has every reason, and `readings` weighs them."""
