"""What the app accepts. `train` has no limits."""

UPLOAD_BYTES = 20 * 2**20
SAVED_BYTES = 64 * 2**20  # a saved experiment spells out each of NUMBERS in up to 25 characters
UNPACKED_BYTES = 200 * 2**20
ROWS = 200_000
COLUMNS = 1_000
FEATURES = 64
NUMBERS = 2_000_000  # rows × features
CLASSES = 12
PROTOTYPES = 100
QUERIES = 100
SENTENCE = 300  # characters
STEPS = 50_000
POINTS_DRAWN = 3_000
ACCURACY_ROWS = 5_000
ACCURACY_POINTS = 200
LINK_BYTES = 8_000
FILE_DAYS = 7  # for which a browser keeps an upload, if the user asks it to
