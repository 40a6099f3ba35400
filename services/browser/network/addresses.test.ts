import fc from "fast-check";
import { expect, test } from "vitest";
import { isLoopbackHost, refusalOf, webAddressOf, withoutBrackets } from "./addresses.ts";

// Nothing here sends anything: the rules are pure.

const own = { ports: [7466], addresses: ["192.0.2.7", "2001:db8::7"] };
const runs = { seed: 8, numRuns: 200 };
const byte = fc.nat(255);
const hostOf = (spelling) => withoutBrackets(new URL(`http://${spelling}/`).hostname);

test("a link-local address is refused on any port, however a URL spells it", () => {
  fc.assert(
    fc.property(byte, byte, fc.nat(65_535), (third, fourth, port) => {
      const dotted = `169.254.${third}.${fourth}`;
      const whole = 0xa9fe0000 + third * 256 + fourth;
      const carried = ["::ffff:", "::", "64:ff9b::"].map((prefix) => `[${prefix}${dotted}]`);
      for (const spelling of [
        dotted,
        `${whole}`,
        `0x${whole.toString(16)}`,
        `[fe80::${third}]`,
        ...carried,
      ])
        expect(refusalOf(hostOf(spelling), port, own), spelling).toMatch("link-local");
    }),
    runs,
  );
  for (const address of ["fe80::1%eth0", "febf::1", "fd00:ec2::254"])
    expect(refusalOf(address, 80, own), address).toMatch("link-local");
});

test("Bosun's ports are refused on this machine alone, and its other ports are open", () => {
  for (const address of [
    "127.0.0.1",
    "127.9.9.9",
    "0.0.0.0",
    "::",
    "::1",
    "::ffff:7f00:1",
    ...own.addresses,
  ]) {
    expect(refusalOf(address, 7466, own), address).toMatch("own ports");
    expect(refusalOf(address, 5173, own), address).toBeUndefined();
  }
  for (const address of ["192.0.2.8", "169.253.255.255", "169.255.0.0", "fec0::1"])
    expect(refusalOf(address, 7466, own), address).toBeUndefined();
});

test("a name is local only if it says so whole", () => {
  const names = [
    "localhost",
    "app.localhost",
    "[::1]",
    "localhost.example",
    "127.0.0.1.example",
    "mylocalhost",
  ];
  expect(names.filter(isLoopbackHost)).toEqual(names.slice(0, 3));
});

test("only web addresses open, and a bare host gets its scheme", () => {
  expect(webAddressOf(" example.com/a b")).toBe("https://example.com/a%20b");
  expect(webAddressOf("localhost:5173")).toBe("http://localhost:5173/");
  for (const url of [
    "FILE:///x",
    " file:x",
    "chrome://gpu",
    "devtools://x",
    "about:version",
    "blob:http://a/b",
  ])
    expect(() => webAddressOf(url), url).toThrow("cannot open");
  for (const url of ["/srv/page.html", "", "two words"])
    expect(() => webAddressOf(url), url).toThrow("not a web");
});
