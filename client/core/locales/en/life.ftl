life = Life
life-about = Grow cells on a shared board
life-rules =
    Each turn, a cell is born or dies by how many of its eight neighbours are alive. A newborn takes the colour of most of them.
    Draw cells, stamp patterns, run it.
    In a duel, cells come from a budget that refills. Most live cells wins.

option-mode = Mode
value-sandbox = sandbox
value-duel = duel
option-mode-about = Free play, or a timed duel for the most cells
option-size = Size
option-size-about = The board's side, counting its dead outer ring
option-density = Density
option-density-about = The chance that a cell starts alive, from 0 to 1
option-rule = Rule
option-rule-about = Neighbours for a cell to be born (B) and to survive (S)
option-file = File
option-file-about = A pattern: RLE, .cells, Life 1.05 or 1.06, or 0s and 1s

## Key hints

life-hint-place = place
life-hint-run = run/stop
life-hint-stamp = stamp
life-hint-step = step
life-hint-whole = whole board
life-hint-turns = run N turns
life-hint-rule = rule
life-hint-new = new board
life-hint-clear = empty board
life-hint-load = load
life-hint-save = save
life-hint-turn = turn
life-hint-mirror = mirror
life-hint-zoom-out = zoom out
life-hint-zoom-in = zoom in
life-hint-slower = slower
life-hint-faster = faster
life-hint-last-stamp = stamp before
life-hint-pan-left = look left
life-hint-pan-right = look right
life-hint-pan-up = look up
life-hint-pan-down = look down

## The panel. A label and its value share 27 columns; beside a bar, a label has 16.

life-stopped = stopped
life-running = running
life-generation = Generation
life-population = Population
life-time = Seconds left
life-opening = Place now! It starts in
life-budget = Your budget
life-run = Run
life-stop = Stop
life-turns-left = { $turns } to go
life-step = Step
life-turns = Run N turns
life-speed = Speed
life-a-second = { $turns } a second
life-stamp = Stamp
life-turn = Turn, mirror
life-zoom = Zoom
life-whole = Whole board
life-new = New board
life-load = Load
life-save = Save

life-stamp-cell = One cell
life-stamp-glider = Glider
life-stamp-spaceship = Spaceship
life-stamp-r-pentomino = R-pentomino
life-stamp-acorn = Acorn
life-stamp-block = Block
life-stamp-beehive = Beehive
life-stamp-blinker = Blinker
life-stamp-pulsar = Pulsar
life-stamp-glider-gun = Glider gun

## A rule in two sentences. $counts is like "3" or "1, 3-5 or 8".

life-born =
    { $counts ->
        [1] Born with 1 live neighbour.
       *[other] Born with { $counts } live neighbours.
    }
life-born-never = No cell is born.
life-survives = Survives with { $counts }.
life-survives-never = No cell survives.
life-or = { $others } or { $last }

## Dialogs. A label has 18 columns.

life-ok = OK
life-cancel = cancel
life-born-with = Born with
life-survives-with = Survives with
life-rule-note = Type 3,2,3 or B3/S23, or click the numbers. The board stays.
life-turns-count = Turns
life-show = Show
life-show-each = each turn
life-show-by-key = each turn, on a key press
life-show-last = only the last turn
life-turns-note = The board stops after that many turns. G plays one, and R stops early.
life-new-note = Each cell starts alive with that chance, so 0 gives an empty board. It replaces the board for everyone.
life-load-note = RLE, .cells, Life 1.05, Life 1.06, or a matrix of 0 and 1. With no size, the board is made to fit.
life-save-note = The board and its rule are saved as RLE, on this computer.
life-exists = { $file } already exists.
life-old-file = The old file
life-keep = keep it, use a new name
life-replace = replace it

life-saved = Saved { $file }
life-not-in-duel = That is for the sandbox, not a duel.
life-not-seated = Only players can change the board.
life-no-files = Files cannot be used over SSH.
life-no-path = Type the name of a file.
life-bad-turns = Turns are a whole number from 1 to { $most }.
life-bad-size = A size is a whole number from { $least } to { $most }.
life-bad-density = A density is a number from 0 to 1, such as 0.35.
life-not-found = There is no file { $file }
life-cannot-read = Cannot read { $file }: { $cause }
life-cannot-write = Cannot write { $file }: { $cause }

## Why a rule is refused

life-rule-unreadable = A rule is three numbers from 0 to 8, such as 3,2,3, or is written like B3/S23.
life-rule-count = A number of neighbours is from 0 to 8.
life-rule-backwards = In a,b,c a cell survives with b to c neighbours, so b cannot be above c.
life-rule-multi-state = Multi-state rules are not supported.
life-rule-non-totalistic = Non-totalistic rules are not supported.
life-rule-hexagonal = Hexagonal grids are not supported.
life-rule-triangular = Triangular grids are not supported.
life-rule-von-neumann = The von Neumann neighbourhood is not supported.
life-rule-larger-than-life = Larger than Life rules are not supported.
life-rule-one-dimensional = One-dimensional rules are not supported.
life-rule-klein-bottle = Klein bottle grids are not supported.
life-rule-cross-surface = Cross-surface grids are not supported.
life-rule-sphere = Sphere grids are not supported.
life-rule-shifted = Grids with shifted edges are not supported.
life-rule-grid = A grid is :Pw,h or :Tw,h, with w and h from 1 to 4094.

## Why a file is refused. $cause is one of the messages after these two.

life-file = { $file }: { $cause }
life-file-line = { $file }, line { $line }: { $cause }
life-file-too-large = the file is over the limit of { $mebibytes } MiB.
life-file-compressed = the file is compressed. Unpack it, or save it as text.
life-file-not-text = the file is not text.
life-file-no-pattern = there is no pattern here: no matrix of 0 and 1, RLE, plaintext, Life 1.05 or Life 1.06.
life-file-macrocell = macrocell files are not supported. Save the pattern as RLE.
life-file-mcell = MCell files are not supported. Save the pattern as RLE.
life-file-rule = rule '{ $text }'. { $cause }
life-file-multi-state = '{ $text }' is a cell of a multi-state pattern, and those are not supported.
life-file-not-a-bit = found '{ $text }' where a 0 or a 1 should be.
life-file-not-a-cell = found '{ $text }' where a cell should be: . for dead, O or * for alive.
life-file-not-a-run = found '{ $text }' where RLE has a count followed by b, o or { "\u0024" }.
life-file-not-a-place = found '{ $text }' where two whole numbers, x and y, should be.
life-file-not-a-header = found '{ $text }' where a header such as 'x = 3, y = 3' should be.
life-file-empty-cell = a cell is empty. Write 0 for a dead one.
life-file-spaces = spaces may or may not be dead cells here. Write . for each dead one.
life-file-ragged = this row has { $found } cells, but the first has { $expected }.
life-file-second-pattern = a second pattern starts here. Keep one in each file.
life-file-cut-off = the pattern stops before its last row and has no closing '!'. The file may be cut off.
life-file-past-largest = this reaches past the largest board, which has size { $largest }.
life-file-needs-size = the pattern needs a board of size { $needs }, and the size is { $size }.
life-file-needs-too-much = the pattern needs a board of size { $needs }, and a room's largest is { $largest }. Try arcade life.
life-file-needs-area = the pattern needs a grid of { $width },{ $height }, which is more than the rule's suffix gives it.
