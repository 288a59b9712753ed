import type { GeometryView, Position, MachineState, Order } from '../../core/protocol/machine';
import type { Wire } from '../../core/protocol/wire';
import { request, type RequestOptions } from './http';
import { Socket } from './socket';

/** Reports each new state of the machine, or null when disconnected. It keeps reconnecting. */
export function followMachine(onState: (state: MachineState | null) => void): void {
  new Socket<MachineState | Wire['Pong']>({
    path: () => '/machine/ws',
    isUrgent: true,
    onMessage: (message) => 'type' in message || onState(message),
    onLost: () => onState(null),
  });
}

export function fetchGeometry(): Promise<GeometryView> {
  return request('/machine/geometry');
}

/** False if the board cannot be reached, since the screen then has its own way of saying so. */
export function needsPassword(): Promise<boolean> {
  return request<Wire['ScreenSession']>('/machine/session').then(
    (session) => session.needsPassword,
    () => false,
  );
}

export const sendPassword = (password: string) => send('POST', 'session', { password });
export const sendOrder = (order: Order) => send('POST', `orders/${order}`);
export const chooseMove = (move: string) => send('POST', 'choice', { move });
export const movePieceByHand = (disc: string, place: number) =>
  send('POST', 'hand', { disc, place });
export const setUp = (line: Position) => send('PUT', 'position', line);
export const beginLink = (site: string, name: string) => send('POST', 'link', { site, name });
export const endLink = () => send('DELETE', 'link');

function send(
  method: RequestOptions['method'],
  path: string,
  body?: Wire['Choice' | 'HandMove' | 'NewLink' | 'Position' | 'ScreenPassword'],
): Promise<void> {
  return request(`/machine/${path}`, { method, body });
}
