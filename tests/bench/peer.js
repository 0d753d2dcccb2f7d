// Times PathFinding.js's IDA* on the board given as JSON on standard input.
const PF = require("pathfinding");
const { walls, start, goal, diagonal, heuristic, limit } = JSON.parse(require("fs").readFileSync(0));
const finder = new PF.IDAStarFinder({
  timeLimit: limit,
  heuristic: PF.Heuristic[heuristic],
  diagonalMovement: PF.DiagonalMovement[diagonal ? "OnlyWhenNoObstacles" : "Never"],
});
const grid = new PF.Grid(walls);
const startTime = performance.now();
const path = finder.findPath(start[1], start[0], goal[1], goal[0], grid);
console.log(JSON.stringify(path.length ? (performance.now() - startTime) / 1000 : null));
