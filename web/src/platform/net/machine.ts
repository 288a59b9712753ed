import type { Geometry, Line, MachineState, Order } from '../../core/protocol/machine';
import { API_ROOT, request, type Call } from './http';

const RETRY_MS = 1000;

/** Tells each state of the machine, and null while its server is away. It reconnects for ever. */
export function followMachine(tell: (state: MachineState | null) => void): void {
  const socket = new WebSocket(`${location.origin.replace(/^http/, 'ws')}${API_ROOT}/machine/ws`);
  socket.onmessage = ({ data }) => tell(JSON.parse(data as string) as MachineState);
  socket.onclose = () => {
    tell(null);
    setTimeout(() => followMachine(tell), RETRY_MS);
  };
}

export function fetchGeometry(): Promise<Geometry> {
  return request('/machine/geometry');
}

export const giveOrder = (order: Order) => send('POST', `orders/${order}`);
export const chooseMove = (move: string) => send('POST', 'choice', { move });
export const moveDisc = (disc: string, place: number) => send('POST', 'hand', { disc, place });
export const setUp = (line: Line) => send('PUT', 'position', line);
export const beginLink = (site: string, name: string) => send('POST', 'link', { site, name });
export const endLink = () => send('DELETE', 'link');

function send(method: Call['method'], path: string, body?: object): Promise<void> {
  return request(`/machine/${path}`, { method, body });
}
