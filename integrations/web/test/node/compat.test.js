import { expect, test } from "vitest";

import { SEEN, play } from "../../compat/consumer-0.1.1.tsx";

test("a program written against 0.1.1 sees what it saw", async () => {
  expect(await play()).toEqual(SEEN);
});
