import { Failure } from "../base/errors.js";

/** GitHub refused for now. Unlike any other failure to list versions, it does not fail a night that has an earlier list. */
export class Throttled extends Failure {}
