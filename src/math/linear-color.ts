import { pow } from './exponential';

export type Rgb = [red: number, green: number, blue: number];

/** From sRGB to linear light, both from 0 to 1. */
export function toLinear(value: number): number {
  return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

/** The inverse of `toLinear`. */
export function toSrgb(linear: number): number {
  return linear <= 0.0031308 ? linear * 12.92 : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

/** A packed colour in linear light, times `intensity`. */
export function linearRgb(packed: number, intensity = 1): Rgb {
  return [0, 8, 16].map((shift) => toLinear(((packed >>> shift) & 255) / 255) * intensity) as Rgb;
}
