/** Asks for one row more than the limit, to learn whether the listing leaves any out. */
export async function upTo<Row>(
  limit: number,
  read: (limit: number) => Promise<Row[]>,
): Promise<{ rows: Row[]; isCut: boolean }> {
  const rows = await read(limit + 1)
  return { rows: rows.slice(0, limit), isCut: rows.length > limit }
}
