import { hasStatus } from '../kube/api.js';

/** Why one host cannot take its next step. The message follows the host's name, and tenants read it. */
export class Obstacle extends Error {
  constructor(
    readonly reason: string,
    message: string,
  ) {
    super(message);
  }
}

/** Runs one host's step. What is wrong with that host is noted under its name, and holds up no other. */
export async function attempt(name: string, obstacles: Obstacle[], step: () => Promise<void>): Promise<void> {
  try {
    await step();
  } catch (error) {
    if (error instanceof Obstacle) obstacles.push(new Obstacle(error.reason, `${name} ${error.message}`));
    else if (hasStatus(error, 400, 403, 422)) obstacles.push(new Obstacle('WriteRefused', `${name}: ${error.message}`));
    else throw error;
  }
}

export const inWords = (obstacles: Obstacle[]): string => obstacles.map(({ message }) => message).join('; ');
