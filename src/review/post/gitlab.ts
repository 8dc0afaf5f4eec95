import * as z from 'zod/mini'
import { Line, ObjectId } from '../../memory/fields.ts'
import { askClient, type Comment, type FindRequest, isSo, projectOfRequest } from './forge.ts'

const Request = z.object({
  iid: z.int(),
  project_id: z.int(),
  web_url: Line,
  target_branch: Line,
  source_branch: Line,
  sha: ObjectId,
})
const WithId = z.object({ id: z.int() })
const Notes = z.array(z.object({ id: z.int(), body: z.string(), author: WithId }))
// A public project may still keep its repository to its members.
const Access = z.object({ visibility: z.literal('public'), repository_access_level: z.literal('enabled') })

const PAGE_SIZE = 100

export const findOnGitLab: FindRequest = (repo, selector) => {
  const view = ['glab', 'mr', 'view', '--output', 'json', ...(selector ? ['--', selector] : [])]
  const found = askClient(repo, view, Request)
  const project = projectOfRequest(found.web_url, /(\/-)?\/merge_requests\/\d+$/)
  const api = (path: string, ...options: string[]) => ['glab', 'api', '--hostname', project.host, path, ...options]
  const notes = `projects/${found.project_id}/merge_requests/${found.iid}/notes`
  return {
    url: found.web_url,
    project,
    baseBranch: found.target_branch,
    branch: found.source_branch,
    head: found.sha,
    ownComments() {
      const self = askClient(repo, api('user'), WithId)
      const own: Comment[] = []
      for (let page = 1; ; page++) {
        const listed = askClient(repo, api(`${notes}?sort=asc&per_page=${PAGE_SIZE}&page=${page}`), Notes)
        own.push(...listed.flatMap(({ id, body, author }) => (author.id === self.id ? { id: String(id), body } : [])))
        if (listed.length < PAGE_SIZE) return own
      }
    },
    write(body, id) {
      const options = ['--method', id ? 'PUT' : 'POST', '--header', 'Content-Type: application/json', '--input', '-']
      askClient(repo, api(id ? `${notes}/${id}` : notes, ...options), WithId, { body })
    },
    isPublic: (path) => isSo(() => Boolean(askClient(repo, api(`projects/${encodeURIComponent(path)}`), Access))),
  }
}
