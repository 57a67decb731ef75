import assert from "node:assert/strict";
import { test } from "node:test";
import { statedTolerance } from "../page/tolerance.js";

const either = (bound) => ({ absolute: bound, relative: bound });

for (const [statement, tolerance] of [
  ["절대/상대 오차는 10^-6까지 허용한다.", either(1e-6)],
  ["정답과의 상대 오차가 \\(10^{-4}\\) 이하이면 된다.", { relative: 1e-4 }],
  ["0.001 이하의 오차는 허용된다.", { absolute: 1e-3 }],
  ["Print it with an absolute or relative error of at most 10^−9.", either(1e-9)],
  ["An absolute\nerror up to $$$5 \\times 10^{ - 7}$$$ is fine.", { absolute: 5e-7 }],
  ["Answers within 1e-5 of the jury's are accepted.", { absolute: 1e-5 }],
  ["The relative error may be 10^(-6).", { relative: 1e-6 }],
  ["絶対誤差が 10^{-2} 以下なら正解。", { absolute: 1e-2 }],
  ["An absolute error of 1e-4 is allowed. So is a relative error of 1e-8.", { relative: 1e-8 }],
  ["Each p is at least 10^-6. Print the error count.", undefined],
  ["The absolute error of the scale is at most 10^6 or 0.5.", undefined],
  ["1e-9의 오차로 답이 달라지는 입력은 없다.", undefined],
  ["", undefined],
]) {
  test(JSON.stringify(statement), () => assert.deepEqual(statedTolerance(statement), tolerance));
}
