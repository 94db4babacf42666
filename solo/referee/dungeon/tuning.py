"""Every figure that sets how hard and how rich a generated site is. The books' own rules are not here."""

GRID = (5, 4)  # columns and rows; five columns of rooms fit the side panel
ROOMS = (9, 14)
FLOORS = (3, 3, 4)  # the first site has the first of these
LOOPS = (2, 3)
ARCHES = 0.5  # the share of ways that have no door
STICKING = 1 / 3  # the share of doors that stick under the house rule

# Foes, in hit dice, as a share of danger.strength.
LAIR = (0.45, 0.95)
WANDERERS = (0.3, 0.7)
MASTER = 0.75  # the least that a site's master is raised to, whatever its kind
LAIR_REACTION, GUARDS_REACTION = -2, -4  # in their own room; with treasure there
DEEPER = 0.2  # added to the multiplier for each floor below the first
LEAST_HD = 0.65  # what the smallest vermin count for
MOST_FOES = 8
FACTION_SHARE = 0.6  # of lairs and wanderers; the rest are vermin
RIVALRY = 2  # on reactions: against those whose fellows the party has beaten, and for their rivals

# Treasure, in coins for each level in the party.
HOARD = 70
HOARD_SPREAD = (0.5, 1.5)
RICHER = 0.75  # added to the multiplier for each floor below the first
UNGUARDED, GUARDED, VAULT, MASTERS_HOARD, PRIZE = 0.6, 1.3, 2.0, 3.0, 2.0
MAGIC = 0.3  # magic items expected in a hoard of ordinary size
FIRST_FIND = 2  # the first floor has treasure in the open, no more than this many rooms in

FEATURE_IN_EMPTY, FEATURE_IN_LAIR = 0.55, 0.2
TRAP_DAMAGE = ("1d4", "1d6", "1d6", "2d6")  # by floor
FEATURE_DAMAGE = "1d3"
WARNED = 0.75  # how often a close look at a harmful feature shows it
RESTOCK_A_DAY, RESTOCK_MOST = 0.08, 0.4  # the chance that an empty room has new tenants
