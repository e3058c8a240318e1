import { markTimeout } from "../../../src/io/models/endpoints.js";
import { expectReply } from "../shared/hosted.js";

/** The answer to a request of the SDK's. One that lacks `field` is a failure, worth another try. */
export async function answerWith<T>(field: keyof T, request: Promise<T>): Promise<T> {
  return expectReply(await request.catch(markTimeout), (reply) => reply[field]);
}
