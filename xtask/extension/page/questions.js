// Asks LeetCode for a problem or a contest, as its own page does, and so with the user's login.

import { LEETCODE_API } from "./sites.js";

const PATIENCE_MS = 15_000;
const BY_HAND =
  "Copy the statement and the Rust starter, and use `ladle import <address> --paste`.";

/**
 * The problem of this page, or all those of its contest. One that fails does not hold up the rest.
 * @returns {Promise<PromiseSettledResult<QuestionProblem>[]>}
 */
export async function readQuestions() {
  const { problemPath, contestPath, contestQuery } = LEETCODE_API;
  const path = location.pathname;
  const { contest, slug } = (problemPath.exec(path) ?? contestPath.exec(path))?.groups ?? {};
  if (slug) return Promise.allSettled([readQuestion(slug, contest)]);
  if (!contest) throw new Error("This is not the page of a problem or of a contest.");
  /** @type {{ titleSlug: string }[] | undefined} */
  const list = (await ask(contestQuery, { contestSlug: contest })).contestQuestionList;
  if (!list?.length) throw new Error("This contest shows no problems yet.");
  return Promise.allSettled(list.map(({ titleSlug }) => readQuestion(titleSlug, contest)));
}

/**
 * @param {string} slug
 * @param {string | undefined} contest
 * @returns {Promise<QuestionProblem>}
 */
async function readQuestion(slug, contest) {
  const query = await (await fetch(chrome.runtime.getURL("question.graphql"))).text();
  let question = (await ask(query, { titleSlug: slug })).question;
  if (!question && contest) {
    const variables = { contestSlug: contest, questionSlug: slug };
    question = (await ask(LEETCODE_API.contestQuestionQuery, variables)).contestQuestion?.question;
  }
  if (!question) throw new Error(`LeetCode does not give \`${slug}\`. Log in, and try again.`);
  return {
    url: `${location.origin}${contest ? `/contest/${contest}` : ""}/problems/${slug}/`,
    question,
  };
}

/**
 * The `data` of the reply.
 * @param {string} query
 * @param {Record<string, string>} variables
 * @returns {Promise<Record<string, any>>}
 */
export async function ask(query, variables) {
  const token = /(?:^|; )csrftoken=([^;]+)/.exec(document.cookie)?.[1];
  const response = await fetch(new URL(LEETCODE_API.graphql, location.origin), {
    method: "POST",
    headers: { "Content-Type": "application/json", ...(token && { "X-CSRFToken": token }) },
    body: JSON.stringify({ query, variables }),
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => {
    throw new Error(`LeetCode does not answer. ${BY_HAND}`);
  });
  const reply = await response.json().catch(() => undefined);
  if (reply?.data) return reply.data;
  const why = reply?.errors?.[0]?.message ?? `status ${response.status}`;
  throw new Error(`LeetCode refused the request (${String(why).slice(0, 200)}). ${BY_HAND}`);
}
