import { defineGame, i32, resource } from 'tandem-engine';

const Fuse = resource('Fuse', { endsAt: i32() });

/** A game that comes to `harm` five ticks after Space is pressed. */
export const fused = (harm) =>
  defineGame({
    capacity: 4,
    actions: { light: ['Space'] },
    systems: [
      function burn(world) {
        if (world.input.justPressed('light')) world.resource(Fuse).endsAt = world.tick + 5;
        if (world.tick === world.resource(Fuse).endsAt) harm();
      },
    ],
  });
