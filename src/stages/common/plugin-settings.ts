import { PLUGIN_FILE, struct, type Fields } from '../../kustomization/decode.ts';
import type { Located } from '../../kustomization/settings.ts';
import type { MapNode } from '../../tree/node.ts';

export function pluginSettings<T extends Located>(configuration: MapNode, fields: Fields<T>): T {
  return struct(fields)(configuration, 'a plugin', PLUGIN_FILE);
}
