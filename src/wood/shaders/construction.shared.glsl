// How a part is made. The vertex shader chooses, since each instance has a size of its own, and says so in nmExtra.w.
const float SOLID = 0.0;
const float BOARDS = 1.0;
const float VENEER = 2.0;
const float PLYWOOD = 3.0;
// One of these may be added: for a part whose every face is a panel; for one such with posts at its ends; for one
// whose ends meet; and for a carcass of plywood, which has its walls in nmExtra.xyz, as fit/solid/walls.ts finds them.
const float AS_CASE = 4.0;
const float AS_FRAME = 8.0;
const float AS_HOOP = 12.0;
const float AS_WALLS = 16.0;
