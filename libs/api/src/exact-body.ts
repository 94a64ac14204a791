import { createParamDecorator, type ExecutionContext, type Type } from '@nestjs/common';
import { ApiBody } from '@nestjs/swagger';
import { JsonDocument } from '#json';
import { inputPipe } from './problems.js';
import type { ApiRequest } from './route.js';

const EMPTY = JsonDocument.read('{}', 1);

const Document = createParamDecorator(
  (_: unknown, context: ExecutionContext) =>
    context.switchToHttp().getRequest<ApiRequest>().document ?? EMPTY,
);

/**
 * The body as it arrived, for one that holds a tool's arguments: the validation pipe would copy
 * them slowly and round their numbers. Check the rest of it with `inputFrom`.
 */
export function ExactBody(type: Type): ParameterDecorator {
  return (target, method, index) => {
    Document()(target, method, index);
    ApiBody({ type })(target, method!, Object.getOwnPropertyDescriptor(target, method!)!);
  };
}

export function inputFrom<Input>(metatype: Type<Input>, value: unknown): Promise<Input> {
  return inputPipe.transform(value, { type: 'body', metatype }) as Promise<Input>;
}
