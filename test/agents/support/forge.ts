import { spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'

export const HOSTS = { github: 'github.localhost', gitlab: 'gitlab.localhost' }
const SELF = 1

/** Answers git's smart protocol for the bare repositories under `root`. */
function serveGit(root, url, request, body, response) {
  const env = {
    PATH: process.env.PATH,
    GIT_PROJECT_ROOT: root,
    GIT_HTTP_EXPORT_ALL: '1',
    REQUEST_METHOD: request.method,
    PATH_INFO: url.pathname,
    QUERY_STRING: url.search.slice(1),
    CONTENT_TYPE: request.headers['content-type'],
    HTTP_CONTENT_ENCODING: request.headers['content-encoding'],
  }
  const { stdout } = spawnSync('git', ['http-backend'], { env, input: body })
  const end = stdout.indexOf('\r\n\r\n')
  const headers = Object.fromEntries(`${stdout.subarray(0, end)}`.split('\r\n').map((line) => line.split(': ')))
  response.writeHead(Number.parseInt(headers.Status ?? '200', 10), headers).end(stdout.subarray(end + 4))
}

function save(forge, method, id, { body }) {
  if (forge.isReadOnly) return [403, { message: 'Resource not accessible by integration' }]
  forge.writes.push(method)
  const comment = id
    ? forge.comments.find((each) => each.id === Number(id))
    : { id: 900 + forge.writes.length, by: SELF }
  if (!id) forge.comments.push(comment)
  return [200, Object.assign(comment, { body })]
}

function answerAsGitHub(forge, method, url, input) {
  const page = `http://${HOSTS.github}/acme/shop/pull/7`
  const { branch, base, head } = forge.request
  const nodes = forge.comments.map(({ id, body, by }) => ({
    url: `${page}#issuecomment-${id}`,
    body,
    viewerDidAuthor: by === SELF,
  }))
  const from = Number(input?.variables?.endCursor ?? 0)
  const pageInfo = { hasNextPage: nodes.length > from + 100, endCursor: String(from + 100) }
  const comments = { nodes: nodes.slice(from, from + 100), pageInfo, totalCount: nodes.length }
  const found = { id: 'PR7', number: 7, url: page, state: 'OPEN', comments }
  Object.assign(found, { baseRefName: base, headRefName: branch, headRefOid: head })
  if (input?.query?.includes('pullRequests(')) {
    const pullRequests = { nodes: input.variables.headRefName === branch ? [found] : [] }
    return [200, { data: { repository: { pullRequests, defaultBranchRef: { name: 'main' } } } }]
  }
  if (input?.query?.includes('pullRequest(')) return [200, { data: { repository: { pullRequest: found } } }]
  if (input?.query?.includes('node(')) return [200, { data: { node: { comments } } }]
  const [isComment, id] = /^\/repos\/acme\/shop\/issues\/(?:7\/comments|comments\/(\d+))$/.exec(url.pathname) ?? []
  if (isComment && method === (id ? 'PATCH' : 'POST')) return save(forge, method, id, input)
  const visibility = forge.visibility[url.pathname.replace('/repos/', '')]
  return visibility && [200, { visibility }]
}

function answerAsGitLab(forge, method, url, input) {
  const path = decodeURIComponent(url.pathname).replace('/api/v4/', '')
  const { branch, base, head } = forge.request
  const web_url = `http://${HOSTS.gitlab}/acme/shop/-/merge_requests/7`
  const found = { id: 70, iid: 7, project_id: 3, state: 'opened', web_url, sha: head }
  Object.assign(found, { source_branch: branch, target_branch: base })
  if (path === 'user') return [200, { id: SELF }]
  if (path === 'projects/acme/shop/merge_requests')
    return [200, url.searchParams.get('source_branch') === branch ? [found] : []]
  if (path === 'projects/acme/shop/merge_requests/7') return [200, found]
  const [isNote, id] = /^projects\/3\/merge_requests\/7\/notes(?:\/(\d+))?$/.exec(path) ?? []
  if (isNote && method === (id ? 'PUT' : 'POST')) return save(forge, method, id, input)
  if (isNote && method === 'GET') {
    const [page, size] = ['page', 'per_page'].map((name) => Number(url.searchParams.get(name)))
    const notes = forge.comments.map(({ id, body, by }) => ({ id, body, author: { id: by } }))
    return [200, notes.slice((page - 1) * size, page * size)]
  }
  const visibility = forge.visibility[path.replace('projects/', '')]
  return visibility && [200, { id: 4, visibility, repository_access_level: 'enabled' }]
}

/**
 * A forge with one pull request, number 7 of acme/shop. Clients reach it as their proxy, so it needs no name or port
 * of its own. It forwards nothing.
 */
export async function mockForge(kind, root, request) {
  const forge = { request, comments: [], writes: [], visibility: {}, isReadOnly: false, env: {} }
  const server = createServer(async (incoming, response) => {
    const url = new URL(incoming.url)
    const body = await buffer(incoming)
    if (url.pathname.includes('.git/')) return serveGit(root, url, incoming, body, response)
    const input = body.length > 0 ? JSON.parse(`${body}`) : undefined
    const answer = kind === 'github' ? answerAsGitHub : answerAsGitLab
    const [status, json] = answer(forge, incoming.method, url, input) ?? [404, { message: `No ${url.pathname} here` }]
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(json))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  const proxy = `http://127.0.0.1:${server.address().port}`
  forge.env = {
    ...{ http_proxy: proxy, HTTP_PROXY: proxy, HTTPS_PROXY: proxy, DO_NOT_TRACK: '1' },
    ...{ GH_HOST: HOSTS.github, GH_TOKEN: 'dummy', GH_NO_UPDATE_NOTIFIER: '1', GH_TELEMETRY: 'false' },
    ...{ GITLAB_HOST: `http://${HOSTS.gitlab}`, GITLAB_TOKEN: 'dummy', API_PROTOCOL: 'http' },
    ...{ GLAB_CHECK_UPDATE: 'false', GLAB_SEND_TELEMETRY: 'false' },
  }
  return forge
}
