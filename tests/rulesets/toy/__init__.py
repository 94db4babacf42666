"""The smallest game that meets the contract: coins are tossed for everything."""
