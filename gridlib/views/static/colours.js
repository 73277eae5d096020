// The browser's half of palette.py.
import { PALETTE } from "./palette.js";

export const channels = (hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));

/** The colour of every cell, as the red, green, blue and alpha bytes of an image. */
export function paintCells(grid, lookName) {
  const { colours, beyond } = PALETTE.looks[lookName];
  const bytes = Uint8Array.from([...colours, ...PALETTE.regions].flatMap((hex) => [...channels(hex), 255]));
  const table = new Uint32Array(bytes.buffer);
  const index = beyond === "stretch" ? stretched(grid, colours.length) : counted(beyond, colours.length);
  const image = new ImageData(grid[0].length, grid.length);
  const pixels = new Uint32Array(image.data.buffer);
  grid.forEach((cells, row) => {
    for (let column = 0; column < image.width; column++) {
      pixels[row * image.width + column] = table[index(cells[column])];
    }
  });
  return image;
}

function counted(beyond, count) {
  return (value) => {
    const size = Math.ceil(Math.abs(value)) || 0;
    const isRegion = beyond === "cycle" ? size > 0 : value < 0;
    return isRegion ? count + ((size - 1) % PALETTE.regions.length) : Math.min(size, count - 1);
  };
}

function stretched(grid, count) {
  let [low, high] = [0, 0];
  for (const cells of grid) {
    for (const value of cells) {
      if (value < low) low = value;
      if (value > high) high = value;
    }
  }
  return (value) => Math.floor(((value - low) * (count - 1)) / (high - low || 1)) || 0;
}

/** Move one cell of an image from `paintCells` a share of the way towards a colour. */
export function tint({ data }, cell, colour, share) {
  for (let channel = 0; channel < 3; channel++) {
    data[4 * cell + channel] += (colour[channel] - data[4 * cell + channel]) * share;
  }
}

/** Dark or white, whichever is easier to read on that cell. */
export function textColour({ data }, cell) {
  const light = PALETTE.lightness.reduce((sum, part, at) => sum + part * (data[4 * cell + at] / 255) ** 2.2, 0);
  return light > 0.19 ? PALETTE.colours.text : PALETTE.colours.page;
}
