// For Node only. hostGames() needs Colyseus, and verifyReplay() does not.
export { type GameHost, hostGames } from '../server/host-games';
export type { Applicant, HostOptions, HostedResult } from '../server/options';
export type { ReplayRules } from '../server/forgery';
export { type VerifiedReplay, type VerifyOptions, verifyReplay } from '../server/verify-replay';
