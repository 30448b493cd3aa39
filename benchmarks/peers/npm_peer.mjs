// Times one call of tournament-pairings. Run from the folder where it is installed.
import { readFileSync } from "node:fs";
import { Swiss } from "tournament-pairings";

const { turn, players } = JSON.parse(readFileSync(process.argv[2], "utf8"));
const listed = players.map(({ id, score, games }) => ({
  id,
  score,
  avoid: games.map((game) => game.opponent).filter(Boolean),
  receivedBye: games.some((game) => !game.opponent),
}));
const [wall, cpu] = [performance.now(), process.cpuUsage()];
const matches = Swiss(listed, turn);
const { user, system } = process.cpuUsage(cpu);
const pairs = matches.filter((match) => match.player2).map((match) => [match.player1, match.player2]);
console.log(JSON.stringify({ wall: (performance.now() - wall) / 1e3, cpu: (user + system) / 1e6, pairs }));
