"""The limits on input, all far above real use. docs/formats.md lists them for users."""

DOCUMENT_CHARACTERS = 50_000_000
# One line, table row, XML record or annotated block, with its markup. XML is counted in bytes.
RECORD_CHARACTERS = 100_000_000
BLANK_LINES = 1_000_000  # in a row; each costs time and fills no record
XML_DEPTH = 200

# A file may unpack to this many times its size, plus an allowance. Prose packs about 4 to 1, XML 10 to 1.
UNPACKED_RATIO = 200
UNPACKED_ALLOWANCE_BYTES = 256 * 2**20
ARCHIVE_DEPTH = 8  # layers of packing: a .tar.gz has two

# A format is recognised from this much of a file, and a table's header is sought in this many lines.
HEAD_BYTES = 2**16
HEADER_LINES = 20

# CoNLL-U with no `# newdoc` is cut, between sentences, into documents of about this size.
UNMARKED_DOCUMENT_WORDS = 20_000

TERM_LIST_BYTES = 2**30  # a list is held in memory
