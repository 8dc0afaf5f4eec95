import * as z from 'zod/mini'
import { Line, ObjectId } from '../../memory/fields.ts'
import { askClient, type FindRequest, isSo, projectOfRequest } from './forge.ts'

const Request = z.object({
  number: z.int(),
  url: Line,
  baseRefName: Line,
  headRefName: Line,
  headRefOid: ObjectId,
  // A workflow's token may not ask who it is, but it is told which comments are its own.
  comments: z.array(z.object({ url: z.string(), body: z.string(), viewerDidAuthor: z.boolean() })),
})

export const findOnGitHub: FindRequest = (repo, selector) => {
  const fields = Object.keys(Request.shape).join(',')
  const found = askClient(repo, ['gh', 'pr', 'view', '--json', fields, ...(selector ? ['--', selector] : [])], Request)
  const project = projectOfRequest(found.url, /\/pull\/\d+$/)
  const api = (path: string, ...options: string[]) => ['gh', 'api', '--hostname', project.host, path, ...options]
  return {
    url: found.url,
    project,
    baseBranch: found.baseRefName,
    branch: found.headRefName,
    head: found.headRefOid,
    ownComments: () =>
      found.comments.flatMap(({ url, body, viewerDidAuthor }) => {
        const id = /#issuecomment-(\d+)$/.exec(url)?.[1]
        return id && viewerDidAuthor ? { id, body } : []
      }),
    write(body, id) {
      const path = `repos/${project.path}/issues/${id ? `comments/${id}` : `${found.number}/comments`}`
      askClient(repo, api(path, '--method', id ? 'PATCH' : 'POST', '--input', '-'), z.object({}), { body })
    },
    isPublic: (path) =>
      isSo(() => askClient(repo, api(`repos/${path}`), z.object({ visibility: z.string() })).visibility === 'public'),
  }
}
