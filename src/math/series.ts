/** The coefficients of a power series that starts with 1. */
export function series(length: number, term: (n: number, previous: number) => number): Float64Array {
  const coefficients = new Float64Array(length).fill(1);
  for (let n = 1; n < length; n++) coefficients[n] = term(n, coefficients[n - 1]);
  return coefficients;
}

export function polynomial(coefficients: Float64Array, x: number): number {
  let sum = 0;
  for (let n = coefficients.length - 1; n >= 0; n--) sum = sum * x + coefficients[n];
  return sum;
}
